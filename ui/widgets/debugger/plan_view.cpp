#include "ui/widgets/debugger/plan_view.h"

#include <QApplication>
#include <QWheelEvent>
#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/widgets/shell/style.h"

namespace planstep::ui {

PlanView::PlanView(const QString& objectName) : minimap_(new Minimap(this)) {
    setObjectName(objectName);
    // The scene stays empty: the view gives scrolling and zooming, and `paintPlan` does the drawing.
    setScene(new QGraphicsScene(this));
    setFrameShape(NoFrame);
    setDragMode(ScrollHandDrag);
    setAlignment(Qt::AlignHCenter | Qt::AlignTop);
    // Or the panels behind it would be painted first.
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    setAcceptDrops(false);
    viewport()->setAcceptDrops(false);
    minimap_->hide();
    connect(minimap_, &Minimap::pointPicked, this, qOverload<const QPointF&>(&QGraphicsView::centerOn));
    connect(this, &PlanView::visibleAreaChanged, this, &PlanView::placeMinimap);
}

void PlanView::setPicture(PlanPicturePtr picture) {
    picture_ = std::move(picture);
    highlights_.selectedCard = -1;
    change_ = firstChange_ = {};
    if (picture_) {
        for (const Card& card : picture_->cards) {
            if (card.node.role != NodeRole::Untouched) {
                firstChange_ = change_.isNull() ? card.box : firstChange_;
                change_ |= card.box;
            }
        }
        if (change_.isNull()) {
            change_ = firstChange_ = picture_->cards.front().box;
        }
    }
    placeMinimap();
    viewport()->update();
}

void PlanView::placeMinimap() {
    constexpr int inset = 4;
    const bool isNeeded =
        picture_ && !picture_->hasStubs() && !(visibleArea() + margins * 4).contains(picture_->bounds);
    if (isNeeded) {
        minimap_->setPicture(picture_, (viewport()->size() / 3).boundedTo({150, 150}));
        minimap_->move(viewport()->width() - minimap_->width() - inset,
                       viewport()->height() - minimap_->height() - inset);
        minimap_->setVisibleArea(visibleArea());
        minimap_->raise();
    }
    minimap_->setVisible(isNeeded);
}

void PlanView::markFound(const std::set<trace::NodeId>& nodes) {
    if (std::exchange(highlights_.found, nodes) != nodes) {
        viewport()->update();
    }
}

void PlanView::selectCard(int card, std::optional<int> conjunct) {
    highlights_.selectedConjunct = conjunct;
    highlights_.selectedCard = card;
    viewport()->update();
}

void PlanView::markColumns(const QStringList& columns) {
    // Each step clears the marks, and that must not paint the old plan once more.
    if (std::exchange(highlights_.columns, columns) != columns) {
        viewport()->update();
    }
}

void PlanView::setZoom(qreal zoom) {
    setTransformationAnchor(underMouse() ? AnchorUnderMouse : AnchorViewCenter);
    setTransform(QTransform::fromScale(zoom, zoom));
    placeMinimap();
}

qreal PlanView::zoomToFit(const QRectF& area) const {
    const QSizeF needed = (area + margins).size();
    return std::min((width() - 3) / needed.width(), (height() - 3) / needed.height());
}

void PlanView::showSelection() {
    if (highlights_.selectedCard >= 0 && !visibleArea().contains(picture_->cards[highlights_.selectedCard].box)) {
        centerOn(picture_->cards[highlights_.selectedCard].box.center());
    }
}

void PlanView::showChange() {
    const QSizeF visible = QSizeF(viewport()->size()) / zoom();
    QPointF centre = change_.center();
    if (change_.width() > visible.width()) {
        centre.setX(firstChange_.center().x());
    }
    if (change_.height() > visible.height()) {
        centre.setY(firstChange_.top() - margins.top() + (visible.height() / 2));
    }
    centerOn(centre);
}

PlanView::ChangeInView PlanView::changeInView() const {
    ChangeInView counts;
    if (picture_) {
        const QRectF visible = visibleArea() + QMarginsF(2, 2, 2, 2);
        for (const Card& card : picture_->cards) {
            if (card.node.role != NodeRole::Untouched) {
                ++counts.cards;
                counts.whollyVisible += visible.contains(card.box) ? 1 : 0;
            }
        }
    }
    return counts;
}

void PlanView::scrollContentsBy(int dx, int dy) {
    QGraphicsView::scrollContentsBy(dx, dy);
    Q_EMIT visibleAreaChanged();
}

void PlanView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    Q_EMIT visibleAreaChanged();
}

void PlanView::drawBackground(QPainter* painter, const QRectF& area) {
    painter->fillRect(area, currentTheme().surface);
    if (picture_) {
        paintPlan(*painter, *picture_, currentTheme(), area, highlights_);
    }
}

void PlanView::mousePressEvent(QMouseEvent* event) {
    pressedAt_ = event->pos();
    QGraphicsView::mousePressEvent(event);
}

void PlanView::mouseReleaseEvent(QMouseEvent* event) {
    QGraphicsView::mouseReleaseEvent(event);
    if (picture_ && (event->pos() - pressedAt_).manhattanLength() < QApplication::startDragDistance()) {
        const QPointF point = mapToScene(event->pos());
        const int card = picture_->cardAt(point);
        Q_EMIT cardPicked(card, card < 0 ? std::nullopt : picture_->cards[card].conjunctAt(point));
    }
}

int PlanView::cardTowards(int key) const {
    const std::vector<Card>& cards = picture_->cards;
    const int from = highlights_.selectedCard;
    if (from < 0) {
        return picture_->cardAt(firstChange_.center());
    }
    int to = cards[from].node.parent;
    if (key == Qt::Key_Down) {
        to = static_cast<int>(std::ranges::find(cards, from, [](const Card& card) { return card.node.parent; }) -
                              cards.begin());
    } else if (key != Qt::Key_Up) {
        to = from + (key == Qt::Key_Right ? 1 : -1);
    }
    return to >= 0 && to < std::ssize(cards) ? to : from;
}

void PlanView::keyPressEvent(QKeyEvent* event) {
    if (picture_ && event->key() >= Qt::Key_Left && event->key() <= Qt::Key_Down) {
        const int card = cardTowards(event->key());
        ensureVisible(picture_->cards[card].box, 12, 12);
        Q_EMIT cardPicked(card);
    } else if (event->key() == Qt::Key_Escape) {
        Q_EMIT cardPicked(-1);
    } else {
        QGraphicsView::keyPressEvent(event);
    }
}

void PlanView::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        Q_EMIT zoomRequested(std::pow(1.0015, event->angleDelta().y()));
    } else {
        QGraphicsView::wheelEvent(event);
    }
}

/// `resizeEvent` is the viewport's, and would also come when zooming brings out a scroll bar.
bool PlanView::event(QEvent* event) {
    const bool handled = QGraphicsView::event(event);
    if (event->type() == QEvent::Resize) {
        Q_EMIT resized();
    }
    return handled;
}

}  // namespace planstep::ui
